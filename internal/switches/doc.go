// Package switches reads the environment variables whose names start with MACHJSON_, so that all of
// them understand the same words. In any case of letters, 0, false, off and no mean off, and 1,
// true, on and yes mean on.
//
// A value that cannot be read counts as off, because whoever sets a switch most likely wants to
// retreat to plainer code. The reason that is given for a tier being off then quotes the value.
//
// This package lies below the layers. It may import no other.
package switches
