package atomicfile

import (
	"os"
	"os/signal"
	"sync"
	"time"
)

// createGuarded creates a temporary file in dir. Until release is called, a signal that ends
// the program removes the file first. The signal waits while busy is locked.
func createGuarded(dir string, busy *sync.Mutex) (temp *os.File, release func(), err error) {
	// Listening starts before the file exists, so that no signal can come in between.
	signals := make(chan os.Signal, 1)
	for _, s := range endingSignals {
		if !signal.Ignored(s) { // as it is under nohup
			signal.Notify(signals, s)
		}
	}
	temp, err = os.CreateTemp(dir, ".machjson-*")
	done := make(chan struct{})
	go func() {
		defer close(done)
		s, received := <-signals
		if !received {
			return
		}
		busy.Lock() // for good, since the program ends here
		if temp != nil {
			_ = temp.Close() // Windows cannot remove a file that is open
			_ = os.Remove(temp.Name())
		}
		dieOf(s)
	}()
	release = func() {
		signal.Stop(signals)
		close(signals)
		<-done
	}
	if err != nil {
		release()
	}
	return temp, release, err
}

// dieOf ends the program by the signal itself, because only then does a shell leave its loop.
// Where that cannot be done, the program exits.
func dieOf(s os.Signal) {
	signal.Reset(s)
	self, err := os.FindProcess(os.Getpid())
	if err == nil {
		err = self.Signal(s)
	}
	if err == nil {
		time.Sleep(time.Second) // another thread may be the one that gets the signal
	}
	os.Exit(1)
}
