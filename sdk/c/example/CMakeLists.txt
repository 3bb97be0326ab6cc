# cmake -S . -B out -DLAMPLIGHT_SDK=DIR && cmake --build out
cmake_minimum_required(VERSION 3.16)
project(lamplight_example C)

set(LAMPLIGHT_SDK "${CMAKE_CURRENT_SOURCE_DIR}/.." CACHE PATH "The folder with lamplight.h and the library")
set(library_dir "${LAMPLIGHT_SDK}")
if(WIN32 AND CMAKE_SIZEOF_VOID_P EQUAL 4)
  set(library_dir "${LAMPLIGHT_SDK}/x86")
endif()
if(WIN32)
  set(library "${library_dir}/lamplight.dll")
else()
  set(library "${library_dir}/liblamplight.so")
endif()
if(NOT EXISTS "${library}")
  message(FATAL_ERROR "There is no ${library}. Give -DLAMPLIGHT_SDK=DIR, the folder that build/sdk made.")
endif()

add_library(lamplight SHARED IMPORTED)
set_target_properties(lamplight PROPERTIES
  IMPORTED_LOCATION "${library}"
  IMPORTED_IMPLIB "${library_dir}/lamplight.lib"
  INTERFACE_INCLUDE_DIRECTORIES "${LAMPLIGHT_SDK}")

add_executable(lamplight_example main.c mod.c game.c screen.c commands.c terminal.c)
target_link_libraries(lamplight_example PRIVATE lamplight)
set_target_properties(lamplight_example PROPERTIES
  C_STANDARD 99 C_EXTENSIONS OFF
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")
if(MSVC)
  target_compile_definitions(lamplight_example PRIVATE _CRT_SECURE_NO_WARNINGS)
else()
  target_compile_options(lamplight_example PRIVATE -Wall -Wextra -Werror)
endif()

# The program looks for the library and the profile in its own folder.
add_custom_command(TARGET lamplight_example POST_BUILD
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different
    "${library}" "${CMAKE_CURRENT_SOURCE_DIR}/example.toml" "$<TARGET_FILE_DIR:lamplight_example>"
  VERBATIM)
