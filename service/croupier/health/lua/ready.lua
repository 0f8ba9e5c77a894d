#!lua
-- Does nothing, but has a commit's flags. So Redis refuses it when it would refuse a commit, as when full.
return 1
