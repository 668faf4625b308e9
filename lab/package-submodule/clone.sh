#!/bin/sh
# Makes repositories of app/ and part/, and clones app without --recursive.
set -e
git config --global protocol.file.allow always
git config --global user.name dev
git config --global user.email dev@example.com
(cd part && git init && git add . && git commit -m part)
(cd app && git init && git submodule add ../part third_party/part && git add . && git commit -m app)
mv app part ..
rm clone.sh
git clone ../app .
