#include "tests/bench/bench.h"

#include <fftw3.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static bool missed_a_goal;

static double seconds_of(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double wall_seconds(void)
{
    return seconds_of(CLOCK_MONOTONIC);
}

double thread_seconds(void)
{
    return seconds_of(CLOCK_THREAD_CPUTIME_ID);
}

static int compare_doubles(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double time_calls(void (*work)(void *), void *context, uint64_t calls)
{
    const double start = thread_seconds();
    for (uint64_t i = 0; i < calls; i++)
        work(context);
    return thread_seconds() - start;
}

double bench_seconds(void (*work)(void *context), void *context)
{
    enum { ROUNDS = 9 };
    const double round_seconds = 0.02;
    uint64_t calls = 1;
    while (time_calls(work, context, calls) < round_seconds)
        calls *= 2;
    double rounds[ROUNDS];
    for (size_t i = 0; i < ROUNDS; i++)
        rounds[i] = time_calls(work, context, calls) / (double)calls;
    qsort(rounds, ROUNDS, sizeof *rounds, compare_doubles);
    return rounds[ROUNDS / 2];
}

static void transform(void *plan)
{
    fftwf_execute(plan);
}

double bench_yardstick(void)
{
    enum { SIDE = 256, BINS = SIDE * (SIDE / 2 + 1) };
    static double seconds;
    if (seconds > 0)
        return seconds;
    fftwf_complex *in = fftwf_alloc_complex(BINS);
    float *out = fftwf_alloc_real(SIDE * SIDE);
    fftwf_plan plan = fftwf_plan_dft_c2r_2d(SIDE, SIDE, in, out, FFTW_ESTIMATE);
    /* The transform destroys its input; zeros survive that, and cost the same. */
    memset(in, 0, BINS * sizeof *in);
    seconds = bench_seconds(transform, plan);
    fftwf_destroy_plan(plan);
    fftwf_free(in);
    fftwf_free(out);
    return seconds;
}

void bench_heading(const char *title)
{
    printf("\n%s (yardstick %.1f us)\n", title, bench_yardstick() * 1e6);
}

static void print_figure(const char *name, double value, const char *unit)
{
    printf(value >= 1000 ? "  %-58s %10.0f %s" : "  %-58s %10.4g %s", name, value, unit);
}

void bench_report(const char *name, double value, const char *unit)
{
    print_figure(name, value, unit);
    printf("\n");
    fflush(stdout);
}

static void print_verdict(const char *relation, double goal, bool met)
{
    printf("  (goal %s %g: %s)\n", relation, goal, met ? "met" : "MISSED");
    fflush(stdout);
    missed_a_goal |= !met;
}

void bench_at_least(const char *name, double value, const char *unit, double goal)
{
    print_figure(name, value, unit);
    print_verdict(">=", goal, value >= goal);
}

void bench_at_most(const char *name, double value, const char *unit, double goal)
{
    print_figure(name, value, unit);
    print_verdict("<=", goal, value <= goal);
}

int bench_status(void)
{
    return missed_a_goal ? EXIT_FAILURE : EXIT_SUCCESS;
}
