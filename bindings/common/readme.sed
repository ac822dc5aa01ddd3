# For sed -E: a page of the manual as a package's README, which has no picture or page beside it.
/^!\[/,/^$/d
s|\[[^]]+\]\(\.\./([^)]+)\)|Graze's `\1`|g
s|\[([^]]+)\]\(([a-z-]+\.md)[^)]*\)|\1 (Graze's `docs/\2`)|g
