cmake_minimum_required(VERSION 2.8.12)
project(demo LANGUAGES C)
add_executable(app main.c)
