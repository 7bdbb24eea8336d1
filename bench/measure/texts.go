// This file makes the payloads that are nearly all text. They are the same in every run.

package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/machjson/machjson/bench/harness"
	"github.com/machjson/machjson/bench/model"
)

// conversation returns short questions and long answers, as encoding/json writes them.
// text adds about one sentence at a time.
func conversation(text func(*rand.Rand) string) []byte {
	random, chat := rand.New(rand.NewPCG(1, 2)), model.Chat{Model: "model-1"}
	say := func(role string, sentences int) {
		var content strings.Builder
		for range sentences {
			content.WriteString(text(random))
		}
		chat.Messages = append(chat.Messages, model.ChatMessage{Role: role, Content: content.String()})
	}
	for range 16 {
		say("user", 1+random.IntN(3))
		say("assistant", 4+random.IntN(30))
	}
	return harness.Must(json.Marshal(chat))
}

var vocabulary = strings.Fields(`the a of to and in is it that for you with this can when request value server
	function returns error before after every each cache timeout configuration example because doesn't however`)

func words(random *rand.Rand, most int) string {
	list := make([]string, 1+random.IntN(most))
	for i := range list {
		list[i] = vocabulary[random.IntN(len(vocabulary))]
	}
	return strings.Join(list, " ")
}

// chatText is Markdown: prose with some quotes, lists and code, and a few characters beyond ASCII.
func chatText(random *rand.Rand) string {
	switch random.IntN(10) {
	case 0:
		return fmt.Sprintf("\n\n```go\nif err != nil {\n\treturn errors.New(%q)\n}\n```\n\n", words(random, 5))
	case 1, 2:
		return fmt.Sprintf("\n- **%s**: %s", words(random, 2), words(random, 14))
	case 3:
		return fmt.Sprintf("%s %q — %s 🙂 ", words(random, 8), words(random, 3), words(random, 8))
	}
	return words(random, 24) + ". "
}

// htmlText is markup, in which every angle bracket and ampersand becomes a \u escape.
func htmlText(random *rand.Rand) string {
	if random.IntN(3) == 0 {
		return fmt.Sprintf(`<li class="item"><a href="/page?id=%d&amp;lang=en">%s</a></li>`+"\n", random.IntN(1e5), words(random, 4))
	}
	return fmt.Sprintf("<p>%s <em>%s</em> %s</p>\n", words(random, 8), words(random, 2), words(random, 8))
}

// cjkText is ideographs and kana of three bytes each, unescaped, with an occasional number or line break.
func cjkText(random *rand.Rand) string {
	letters := make([]rune, 8+random.IntN(30))
	for i := range letters {
		letters[i] = '一' + random.Int32N(6000)
		if random.IntN(3) == 0 {
			letters[i] = 'あ' + random.Int32N(80)
		}
	}
	return string(letters) + []string{"。", "、", "。\n", "2027年、"}[random.IntN(4)]
}
