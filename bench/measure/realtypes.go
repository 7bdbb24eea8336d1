package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-github/v93/github"
	corev1 "k8s.io/api/core/v1"

	"github.com/machjson/machjson/bench/harness"
)

// listOf makes a sample of 100 values.
func listOf[T any](name string, value func(i int) T) sample {
	list := make([]T, 100)
	for i := range list {
		list[i] = value(i)
	}
	return sampleOf[[]T](name, harness.Must(json.Marshal(list)))
}

func repeat(doc []byte, n int) []byte {
	return fmt.Appendf(nil, "[%s]", bytes.Join(slices.Repeat([][]byte{bytes.TrimSpace(doc)}, n), []byte(",")))
}

type (
	status   string
	cents    int64
	identity struct {
		ID      int64  `json:"id"`
		Version uint32 `json:"version"`
	}
	// Audit is exported so that it can be embedded by pointer.
	Audit struct {
		CreatedBy string `json:"created_by"`
		UpdatedBy string `json:"updated_by"`
	}
	embedding struct {
		identity
		*Audit
		Status status   `json:"status"`
		Past   []status `json:"past"`
	}
	timestamps struct{ Created, Updated time.Time }
	optionals  struct {
		Name    *string  `json:"name,omitempty"`
		Count   *int     `json:"count,omitempty"`
		Enabled *bool    `json:"enabled,omitempty"`
		Score   *float64 `json:"score,omitempty"`
		Note    *string  `json:"note,omitempty"`
	}
	envelope struct {
		Kind string          `json:"kind"`
		Body json.RawMessage `json:"body"`
	}
	message struct {
		Role    string `json:"role"`
		Content string `json:"content"`
	}
	blob struct {
		Name string `json:"name"`
		Data []byte `json:"data"`
	}
	reading struct {
		Channel uint8
		Level   int16
		Ticks   uint32
		Gain    float32
	}
	charge struct {
		Item   string     `json:"item"`
		Amount cents      `json:"amount"`
		From   netip.Addr `json:"from"`
	}
)

func (c cents) MarshalJSON() ([]byte, error) { return strconv.AppendInt(nil, int64(c), 10), nil }

func (c *cents) UnmarshalJSON(data []byte) error {
	n, err := strconv.ParseInt(string(data), 10, 64)
	*c = cents(n)
	return err
}

// prose returns a few KB of text with line breaks, tabs and quotes at irregular places, as in a chat.
func prose(seed int) string {
	words := strings.Split("the |order |is |paid, |so |we |can |ship |it. |return err\n|\n\n|\t|\"status\" |warehouse |tomorrow ", "|")
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	var text strings.Builder
	for range random.IntN(1500) {
		text.WriteString(words[random.IntN(len(words))])
	}
	return text.String()
}

func podDocument() []byte { return harness.Must(ownPayloads.ReadFile("pod.json")) }

func realSamples() []sample {
	pod, issue := podDocument(), harness.Must(ownPayloads.ReadFile("issue.json"))
	var tabbed bytes.Buffer
	harness.Check(json.Indent(&tabbed, repeat(issue, 10), "", "\t"))
	start := time.Date(2026, 3, 14, 9, 26, 53, 0, time.UTC)
	return []sample{
		sampleOf[corev1.Pod]("k8s-pod", pod),
		sampleOf[corev1.PodList]("k8s-podlist", fmt.Appendf(nil, `{"kind":"PodList","items":%s}`, repeat(pod, 50))),
		sampleOf[github.Issue]("github-issue", issue),
		sampleOf[[]*github.Issue]("github-issues", repeat(issue, 30)),
		sampleOf[[]*github.Issue]("tabs-and-crlf", bytes.ReplaceAll(tabbed.Bytes(), []byte("\n"), []byte("\r\n"))),
		sampleOf[[]*github.Issue]("mixed-sizes", repeat(issue, 1), repeat(issue, 100), repeat(issue, 0), repeat(issue, 7)),
		listOf("times", func(i int) timestamps {
			return timestamps{start.Add(time.Duration(i) * time.Hour), start.Add(time.Duration(i) * 1234567891)}
		}),
		listOf("optional-pointers", func(i int) optionals {
			return optionals{Name: new(fmt.Sprint("user-", i)), Count: new(i * 37), Enabled: new(i%3 == 0), Score: new(float64(i) / 4)}
		}),
		listOf("string-maps", func(i int) map[string]string {
			return map[string]string{"app": "orders", "zone": fmt.Sprint("eu-", i%3), "owner": "payments", "build": fmt.Sprint(i * 7919)}
		}),
		listOf("raw-messages", func(i int) envelope {
			return envelope{"order.paid", fmt.Appendf(nil, `{"order":%d,"items":[{"sku":"KT-%d","n":2}],"note":"%s"}`, i, i, strings.Repeat("x", i))}
		}),
		listOf("long-texts", func(i int) message { return message{"assistant", prose(i)} }),
		listOf("base64", func(i int) blob { return blob{fmt.Sprint("file-", i), bytes.Repeat([]byte{byte(i), 0xF7, 3}, 5*i)} }),
		listOf("small-integers", func(i int) reading { return reading{uint8(i), int16(i*301 - 9000), uint32(i) * 40503, float32(i) / 8} }),
		listOf("embedded-and-named", func(i int) embedding {
			return embedding{identity{int64(i) << 20, uint32(i)}, &Audit{"ines", "dele"}, "shipped", []status{"new", "paid"}}
		}),
		listOf("custom-marshalers", func(i int) charge {
			return charge{fmt.Sprint("item ", i), cents(i * 199), netip.AddrFrom4([4]byte{10, 0, byte(i), 7})}
		}),
	}
}
