cmake_minimum_required(VERSION 3.18)
project(demo LANGUAGES C)
add_executable(app main.c one.c two.c)
target_link_libraries(app jansson)
