// Package conformance_test holds the rules that every backend must keep. Its
// expected values are derived on paper, because a rule that the backends share
// can be wrong on all of them at once.
package conformance_test

import (
	"testing"

	"github.com/hibana-go/hibana/internal/testutil"
)

func TestMain(m *testing.M) { testutil.Main(m) }
