/* The host's clock. All timing uses it, because some drivers get OpenCL's event times wrong. */
#ifndef CHIPS_BASE_CLOCK_H
#define CHIPS_BASE_CLOCK_H

/* Seconds since an arbitrary moment. */
double clock_now(void);

struct date {
    char text[32];
};

/* The time in UTC, as in RFC 3339. Only the main thread may call it. */
struct date clock_date(void);

#endif
