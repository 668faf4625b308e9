cmake_minimum_required(VERSION 3.18)
project(demo LANGUAGES C)
add_library(demo run.c)
