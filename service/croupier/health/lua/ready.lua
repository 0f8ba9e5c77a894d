#!lua
-- Redis refuses a script that may write whenever it would refuse a commit: when full, or a replica.
return 1
