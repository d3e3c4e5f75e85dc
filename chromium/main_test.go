package chromium_test

import (
	"testing"

	"abrowse/internal/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }
