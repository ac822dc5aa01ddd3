# Pastes C files together, with each of the project's own #includes replaced by its file.
# With source=1, public headers become "graze.h", and private functions and variables become static.
# A `#define KERNEL_FILE` is dropped, and that file is pasted at each `#include KERNEL_FILE`.

function find(name, from,    folder) {
    if (name ~ /^graze\//) {
        return "include/" name
    }
    folder = from
    sub(/[^\/]*$/, "", folder)
    return name ~ /\// ? "src/" name : folder name
}

function quoted(line) {
    sub(/^[^"<]*["<]/, "", line)
    sub(/[">].*/, "", line)
    return line
}

# `conditional` is set inside an #if, where a header may or may not take effect: it is pasted again
# at its next #include, and its guard does the rest.
function paste(path, conditional,    line, depth, guard, status) {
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
        if (line ~ /^#define KERNEL_FILE /) {
            kernel = quoted(line)
        } else if (line ~ /^#include ("|<graze\/|KERNEL_FILE)/) {
            paste(find(line ~ /KERNEL_FILE/ ? kernel : quoted(line), path), conditional || depth > guard)
        } else if (source && line ~ /^[a-z][^(=]*grzi_[a-z0-9_]*[(;]/ && line !~ /^static/) {
            sub(/^extern /, "", line)
            print "static " line
        } else {
            print line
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
