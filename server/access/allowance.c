#include "server/access/allowance.h"

bool allowance_spent(const Allowance *allowance, int64_t steady_us)
{
    return allowance->paid_up_us - steady_us > ALLOWANCE_SAVED_S * INT64_C(1000000);
}

bool allowance_enter(Allowance *allowance, int64_t steady_us)
{
    if (allowance->requests++ < ALLOWANCE_MAX_REQUESTS && !allowance_spent(allowance, steady_us))
        return true;
    allowance_leave(allowance);
    return false;
}

void allowance_leave(Allowance *allowance)
{
    allowance->requests--;
}

void allowance_charge(Allowance *allowance, int64_t cpu_us, int64_t cpu_ms_per_s, int64_t steady_us)
{
    const int64_t cost_us = cpu_us * 1000 / cpu_ms_per_s;
    int64_t before = allowance->paid_up_us;
    while (!atomic_compare_exchange_weak(&allowance->paid_up_us, &before,
                                         (before > steady_us ? before : steady_us) + cost_us)) {
    }
}
