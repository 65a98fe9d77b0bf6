package publish

// fileSystemsOwn is at the top of a mounted disk. Often only root may read it.
const fileSystemsOwn = "lost+found"

// Tests replace this, since few may mount anything.
var isMountPoint = isMountedOn
