#!/usr/bin/env bash
# Stands in for a C compiler or an archiver: creates the objects and libraries that it is asked for.
for argument in "$@"; do
    file=${argument#-Fo}
    file=${file#-out:}
    case $file in
        *.o | *.a | *.lib) touch "$file" ;;
    esac
done
