cmake_minimum_required(VERSION 3.18)
project(demo LANGUAGES C)
execute_process(COMMAND git describe OUTPUT_VARIABLE version)
add_executable(app main.c)
