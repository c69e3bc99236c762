#include "base/clock.h"

#include <time.h>
#include <uv.h>

double clock_now(void) {
    return (double)uv_hrtime() * 1e-9;
}

struct date clock_date(void) {
    struct date date;
    time_t now = time(NULL);
    strftime(date.text, sizeof date.text, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    return date;
}
