#!/bin/sh
set -e
cmake -B build
make -C build core demo_plugin
