"""Play shards and add them up; pair strategies; put intervals on the sums."""
