# Pastes C files together, with each of the project's own #includes replaced by its file.
# With source=1, public headers become "graze.h", and private functions become static.

function find(name, from,    folder) {
    if (name ~ /^graze\//) {
        return "include/" name
    }
    folder = from
    sub(/[^\/]*$/, "", folder)
    return name ~ /\// ? "src/" name : folder name
}

# `conditional` is set inside an #if, where a header may or may not take effect: it is pasted again
# at its next #include, and its guard does the rest.
function paste(path, conditional,    line, name, depth, guard, status) {
    if (path in pasted || path in pasting || (source && path ~ /^include\//)) {
        return
    }
    pasting[path] = 1
    print "\n/* ---- " path " ---- */\n"
    while ((status = (getline line <path)) > 0) {
        if (line ~ /^#ifndef GRAZE_([A-Z0-9_]*_)?H$/) {
            guard = 1
        }
        depth += (line ~ /^#if/) - (line ~ /^#endif/)
        if (line ~ /^#include ("|<graze\/)/) {
            name = substr(line, 11)
            sub(/[">].*/, "", name)
            paste(find(name, path), conditional || depth > guard)
        } else {
            print (source && line ~ /^[a-z][^(=]*grzi_[a-z0-9_]*\(/ && line !~ /^static/ ? "static " : "") line
        }
    }
    if (status < 0) {
        print "cannot read " path >"/dev/stderr"
        exit 1
    }
    close(path)
    delete pasting[path]
    if (guard && !conditional) {
        pasted[path] = 1
    }
}

BEGIN {
    for (i = 1; i < ARGC; i++) {
        paste(ARGV[i], 0)
    }
}
