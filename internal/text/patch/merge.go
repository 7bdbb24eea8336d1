// This file applies a merge patch.

package patch

import (
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/scan"
)

// Merge applies a merge patch. It fails only where duplicates in doc multiply the work past the limit.
func Merge(doc, patch []byte) ([]byte, error) {
	p := newPatcher(doc, patch)
	if _, err := p.merge(&p.root, scan.SkipSpace(p.patch.text, 0)); err != nil {
		return nil, err
	}
	out, _, err := p.result()
	return out, err
}

var emptyObject = node{source: &source{text: []byte("{}")}, end: len("{}")}

// merge applies the value at patch.text[i] to target, which may be the zero node. It returns the value's end.
func (p *patcher) merge(target *node, i int) (end int, err error) {
	text := p.patch.text
	if text[i] != '{' {
		*target = p.patch.valueAt(i)
		return target.end, nil
	}
	if target.source == nil || target.first() != '{' {
		*target = emptyObject
	}
	i, more := scan.Enter(text, i)
	for more {
		if end, err = p.mergeMember(target.open(), i); err != nil {
			return 0, err
		}
		i, more, _ = scan.Next(text, end, '}')
	}
	return i + 1, nil
}

// mergeMember applies the member at patch.text[i] to an object, and returns its end.
func (p *patcher) mergeMember(c *container, i int) (end int, err error) {
	key, at := scan.KeyText(p.patch.text, i)
	matches := c.find(make([]int, 0, 1), view.String(key))
	switch {
	case p.patch.text[at] == 'n':
		c.removeMembers(matches)
		return at + len("null"), nil
	case len(matches) == 0:
		return p.merge(&c.add(view.String(key), view.String(p.patch.text[i:at])).node, at)
	}
	for n, match := range matches {
		if end, err = p.merge(&c.members[match].node, at); err == nil && n > 0 {
			err = p.spend(costOfDuplicate + end - i)
		}
		if err != nil {
			return 0, err
		}
	}
	return end, nil
}
