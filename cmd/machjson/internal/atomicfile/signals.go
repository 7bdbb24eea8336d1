package atomicfile

import (
	"os"
	"sync"

	"github.com/machjson/machjson/cmd/machjson/internal/signals"
)

// createGuarded creates a temporary file in dir. Until release is called, a signal that ends
// the program removes the file first. The signal waits while busy is locked.
func createGuarded(dir string, busy *sync.Mutex) (temp *os.File, release func(), err error) {
	// Listening starts before the file exists, so that no signal can come in between.
	caught, stop := signals.Catch(endingSignals...)
	temp, err = os.CreateTemp(dir, ".machjson-*")
	done := make(chan struct{})
	go func() {
		defer close(done)
		s, received := <-caught
		if !received {
			return
		}
		busy.Lock() // for good, since the program ends here
		if temp != nil {
			_ = temp.Close() // Windows cannot remove a file that is open
			_ = os.Remove(temp.Name())
		}
		signals.DieOf(s)
		os.Exit(1)
	}()
	release = func() {
		stop()
		<-done
	}
	if err != nil {
		release()
	}
	return temp, release, err
}
