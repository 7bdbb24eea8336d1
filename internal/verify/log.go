// This file logs differences. Nothing that it writes comes from the data, not even an error's message.

package verify

import (
	"fmt"
	"log/slog"
	"time"
)

// At most so many differences are logged in each period.
const burst, period = 10, time.Minute

// These belong to whoever has set busy.
var (
	periodStart time.Time
	inPeriod    int
)

func logErrors(call string, v any, ours, theirs error) {
	kind := func(err error) string {
		if err == errPanicked { //nolint:errorlint // never wrapped
			return "panic"
		}
		return fmt.Sprintf("%T", err)
	}
	logDifference(call, v, "error", "", "ours", kind(ours), "standard", kind(theirs))
}

func logDifference(call string, v any, what, path string, more ...any) {
	total := differences.Add(1)
	if now := time.Now(); now.Sub(periodStart) >= period {
		periodStart, inPeriod = now, 0
	}
	if inPeriod++; inPeriod <= burst {
		warn("machjson: a result differs from the standard package's",
			append([]any{"call", call, "type", fmt.Sprintf("%T", v), "in", what, "path", path, "differences", total}, more...)...)
	}
}

// warn logs from another goroutine, and does not wait long. The call that is being verified may come
// from a log handler that holds its own lock.
func warn(message string, attributes ...any) {
	const patience = 100 * time.Millisecond
	done := make(chan struct{})
	go func() {
		defer close(done)
		slog.Warn(message, attributes...)
	}()
	select {
	case <-done:
	case <-time.After(patience):
	}
}
