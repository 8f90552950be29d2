package judge

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestBounded(t *testing.T) {
	if text, err := io.ReadAll(&bounded{r: strings.NewReader("1 3 0 2"), left: 7}); err != nil || len(text) != 7 {
		t.Errorf("at the limit: %q, %v", text, err)
	}
	if _, err := io.ReadAll(&bounded{r: strings.NewReader("1 3 0 2"), left: 6}); !errors.Is(err, ErrTooLong) {
		t.Errorf("past the limit: %v", err)
	}
}
