#!/bin/sh
# Fails unless includes point one way: server -> api -> sim -> sim/surface.
set -u
status=0
forbid() {
    if grep -rnE --include='*.[ch]' --exclude="${3:-}" "^#include $2" "$1"; then
        echo "$1 may not include the above"
        status=1
    fi
}
forbid api '"server/'
forbid api '<(microhttpd|sqlite3|libpq-fe|fftw3)\.h>'
forbid server '<fftw3\.h>'
forbid sim '"(api|server)/'
forbid sim '<(pthread|threads|unistd|cjson/cJSON)\.h>'
forbid sim '<fftw3\.h>' fft.c
forbid sim/surface '("sim/([^s/]|s[^u])|<sleef)'
exit $status
