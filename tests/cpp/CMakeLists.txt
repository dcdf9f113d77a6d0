# integration/cpp.sh runs these, one suite at a time.
file(GLOB suites CONFIGURE_DEPENDS test_*.cpp)
add_executable(cpp_tests EXCLUDE_FROM_ALL main.cpp ${suites})
target_link_libraries(cpp_tests PRIVATE gencode_cli)
set_target_properties(cpp_tests PROPERTIES UNITY_BUILD ON)

# Only clang builds this. See build-fuzzer.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE gencode_check gencode_run)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
