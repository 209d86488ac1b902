infocap_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
set(kernel_sources ${sources})
list(FILTER kernel_sources INCLUDE REGEX "/kernels/[^/]*$")
list(REMOVE_ITEM sources ${kernel_sources})

set(objects "")
macro(infocap_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_include_directories(${name} PRIVATE . ../include)
  target_include_directories(${name} SYSTEM PRIVATE ${INFOCAP_DEPENDENCY_HEADERS})
  list(APPEND objects $<TARGET_OBJECTS:${name}>)
endmacro()

if(NOT INFOCAP_SANITIZE) # whose checks take minutes to compile in unrolled loops
  set(kernel_optimisation -O3)
endif()

# Every file in a kernels/ folder is compiled once per vector level.
macro(infocap_level level)
  infocap_objects(infocap_${level} ${kernel_sources})
  target_compile_definitions(infocap_${level} PRIVATE IC_LEVEL=${level})
  target_compile_options(infocap_${level} PRIVATE ${kernel_optimisation} -ffp-contract=fast ${ARGN})
endmacro()

infocap_objects(infocap_portable ${sources})
infocap_level(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  infocap_level(avx2 -mavx2 -mfma)
  infocap_level(avx512 -mavx512f -mavx512dq -mavx512bw -mavx512vl -mfma)
endif()

add_library(infocap SHARED ${objects})
add_library(infocap_static STATIC ${objects})
add_library(infocap::infocap ALIAS infocap)
foreach(library infocap infocap_static)
  target_link_libraries(${library} PRIVATE ${INFOCAP_DEPENDENCIES})
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME infocap LINKER_LANGUAGE C)
endforeach()

infocap_export(infocap)
set_target_properties(infocap PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})
if(WIN32) # or -linfocap would prefer it to the DLL
  set_target_properties(infocap_static PROPERTIES OUTPUT_NAME infocap_static)
endif()
