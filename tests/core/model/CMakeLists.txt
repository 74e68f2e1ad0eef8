pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)
find_package(meshoptimizer CONFIG REQUIRED)

# Makes glTF files, for any test that needs a model.
add_library(scrim_test_document STATIC document/document.c document/promises.c document/samples.c)
target_include_directories(scrim_test_document PUBLIC document)
target_link_libraries(scrim_test_document
  PUBLIC scrim_model scrim_test_support PkgConfig::jansson meshoptimizer::meshoptimizer
  PRIVATE PkgConfig::stb PkgConfig::webp)

scrim_core_tests(model USES scrim_test_document)
