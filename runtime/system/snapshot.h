// Runs one job on a snapshot of this process's memory, while the process goes on. The job sees
// everything as it was at the start, and can change nothing here but files. No other thread is in
// the snapshot, so the job must need none, nor any lock that one could hold.
#pragma once

#include "base/error.h"

typedef struct Snapshot Snapshot;
typedef bool SnapshotJob(void *context, Error *error);

// The job waits for that of `after`, which may be NULL. It is finished even if this process dies.
// Gives NULL if the system has no snapshots, or no room for one: then do the job yourself.
Snapshot *snapshot_start(SnapshotJob *job, void *context, const Snapshot *after);

bool snapshot_is_done(const Snapshot *snapshot);
// Waits for the job, gives its result, and frees the snapshot.
bool snapshot_finish(Snapshot *snapshot, Error *error);
