// What every unit test includes. Each file lists its tests in a `Suite`, and main.c runs them all.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

typedef struct {
    const struct CMUnitTest *tests;
    size_t count;
} Suite;

#define SUITE(name, ...)                                                                           \
    static const struct CMUnitTest name##_tests[] = {__VA_ARGS__};                                 \
    const Suite name = {name##_tests, sizeof name##_tests / sizeof *name##_tests}

#define TEST(name) static void name(void **state __attribute__((unused)))

extern const Suite arena_suite, checkpoint_suite, controls_suite, navmesh_suite, rays_suite,
    view_suite, work_suite;
