package sandbox

import "time"

// An Activity is what the processes of a group are doing at one moment.
// Only Linux tells. On other systems it is the zero value, which is that of a group that sleeps.
type Activity struct {
	CPU      time.Duration // what they have used so far, with the children that they have waited for
	Runnable int           // the threads that run, or wait for a processor or a disk
}
