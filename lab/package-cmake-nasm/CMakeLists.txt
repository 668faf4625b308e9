cmake_minimum_required(VERSION 3.18)
project(demo LANGUAGES ASM_NASM)
add_library(demo OBJECT zero.asm)
