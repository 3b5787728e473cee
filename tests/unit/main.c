#include "base/array.h"
#include "tests/unit/unit.h"

int main(void) {
    const Suite *suites[] = {&arena_suite, &checkpoint_suite, &controls_suite, &navmesh_suite,
                             &rays_suite,  &view_suite,       &work_suite};
    ARRAY(struct CMUnitTest) all = {0};
    for (size_t i = 0; i < COUNT_OF(suites); i++) {
        for (size_t k = 0; k < suites[i]->count; k++) array_push(NULL, &all, suites[i]->tests[k]);
    }
    int failed = _cmocka_run_group_tests("unit", all.items, all.count, NULL, NULL);
    array_free(NULL, &all);
    return failed != 0;
}
