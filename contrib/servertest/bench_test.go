package servertest

import (
	"fmt"
	"io"
	"net/http"
	"testing"
)

// BenchmarkRequests posts an order and reads it back over kept connections. The clients share the
// process and its cores with the server.
func BenchmarkRequests(b *testing.B) {
	for _, framework := range frameworks {
		for _, items := range []int{8, 400} {
			body := sampleOrder(items)
			for _, with := range []codec{withDefault, withSonic, withMachjson} {
				b.Run(fmt.Sprintf("%s/%dKB/%s", framework.name, len(body)>>10, with), func(b *testing.B) {
					address, request := framework.start(b, with, largeLimit), post(b, "/", body, false)
					b.SetParallelism(4)
					b.ResetTimer()
					b.RunParallel(func(pb *testing.PB) {
						if err := load(address, request, pb); err != nil {
							b.Error(err)
						}
					})
					b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "req/s")
				})
			}
		}
	}
}

func load(address string, request []byte, pb *testing.PB) error {
	c, err := dial(address)
	if err != nil {
		return err
	}
	defer func() { _ = c.Close() }()
	for pb.Next() {
		if status, _, err := c.exchange(request, io.Discard); err != nil {
			return err
		} else if status != http.StatusOK {
			return fmt.Errorf("status %d", status)
		}
	}
	return nil
}
