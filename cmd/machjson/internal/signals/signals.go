// Package signals lets the command clean up, or tell a child, before a signal ends it.
package signals

import (
	"os"
	"os/signal"
	"time"
)

// Catch sends the given signals to a channel, until release closes it, so that they do not end the program.
func Catch(ending ...os.Signal) (caught <-chan os.Signal, release func()) {
	channel := make(chan os.Signal, len(ending))
	for _, s := range ending {
		if !signal.Ignored(s) { // as it is under nohup; a child inherits that
			signal.Notify(channel, s)
		}
	}
	return channel, func() {
		signal.Stop(channel)
		close(channel)
	}
}

// DieOf ends the program by the signal itself, because only then does a shell leave its loop.
// It returns where that cannot be done.
func DieOf(s os.Signal) {
	signal.Reset(s)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
		time.Sleep(time.Second) // another thread may be the one that gets the signal
	}
}
