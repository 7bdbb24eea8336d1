package ast

// These let the tests count work, where a wrong choice would cost only time.

// SearchesToIndex is how many long searches an object may have before it has an index.
const SearchesToIndex = searchesToIndex

// LongSearches returns how often many keys of the large object n have been compared one by one.
func LongSearches(n *Node) int { return int(n.body.table.searches.Load()) }

// Holes returns how many children have been removed from n without moving the others.
func Holes(n *Node) int { return n.body.table.holes }

// SkipsItsText reports whether opening the raw container n passes over all that lies in it.
func SkipsItsText(n *Node) bool { return n.level <= outlineLevel || n.findExtent().ends == nil }
