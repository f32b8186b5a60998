package emitters_test

import (
	"testing"

	"github.com/hibana-go/hibana/internal/testutil"
)

func TestMain(m *testing.M) { testutil.Main(m) }
