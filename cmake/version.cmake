# Reads HITGRID_VERSION from the header.

set(header ${CMAKE_CURRENT_LIST_DIR}/../include/hitgrid.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(STRINGS ${header} declaration REGEX "HG_VERSION_MAJOR =")
string(REGEX MATCHALL "[0-9]+" numbers "${declaration}")
list(JOIN numbers . HITGRID_VERSION)

# A parent project that has no version would take on the one that project() is given here.
set(project_version "")
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  set(project_version VERSION ${HITGRID_VERSION})
endif()
