#!/usr/bin/env bash
# What is shown: small numbers keep their digits, and any name lines up and stays text.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/lib.sh"

# Only 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 clears this board, with a chance of 8^-8.
rare='rules={chips: [8], dice: 8d8}'
echo '{games: 10, strategies: [most]}' >c.yaml
expect 0 ' 5\.96e-06%' chips solve c.yaml --set "$rare"
expect 0 ' 5\.96e-06%' chips advise --set "$rare"

cat >names.yaml <<'END'
games: 10
strategies:
  - {name: "\u65e5\u672c\u8a9e", prefer: [most]}
  - {name: "e\u0301e\u0301e\u0301", prefer: [most]}
  - {name: "a\u009b\ufffe", prefer: [most]}
  - {name: "\n=1+1", prefer: [most]}
END
folder=$'f\e[31m\x9b'
expect 0 '^a\\u009b\\ufffe ' chips run names.yaml --device reference --out "$folder"
[[ $(sed 's/日本語/123456/; s/\xcc\x81//g' out | awk '{print length}' | sort -u | wc -l) == 1 ]]
LC_ALL=C grep -q $'[\e\x9b]' out err && fail "a control character was printed"
grep -q "^\"'\$" "$folder/summary.csv"
expect 0 '^f\\u001b\[31m\\x9b/report.html' chips report "$folder"
xmllint --noout --nonet "$folder"/*.svg

mkdir -p far/bin
cp "$build/chips" far/bin
expect 2 'after --compare, give' far/bin/chips bench --compare --device reference
