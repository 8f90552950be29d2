package genpkg

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"io"
	"text/template"

	"github.com/queens/queens/solvers"
)

// The driver reads JSON values from its standard input, and writes others to its standard output.
//
// A request gets one reply or more. A listing waits after its 1st, 2nd, 4th board and so on: it sends the
// boards so far, and reads whether to go on, to stop or to cancel the context. So a stop really
// reaches the package, soon after the caller's, and a long listing costs few round trips.

//go:embed driver.tmpl
var driverSource string

var driverTemplate = template.Must(template.New("driver").Parse(driverSource))

// Driver returns the source of a main function for [Package.Module]. A [Connection] talks to it.
func (p *Package) Driver() ([]byte, error) {
	var source bytes.Buffer
	err := driverTemplate.Execute(&source, p)
	return source.Bytes(), err
}

type request struct {
	Entry           Entry
	N               int
	Lists           bool
	Placed, Blocked []solvers.Square // for ProblemEntry
	Open            []uint32         // for GeneralEntry
	Threads         int
	Portable        bool
	Cancelled       bool // the context has ended already
}

type reply struct {
	Boards    []byte // since the last reply, end to end
	Waits     bool   // for one of the words below; otherwise the call is over
	Count     string
	First     []byte // what the First method gave
	Error     string
	Panicked  bool
	Cancelled bool // the error is the context's
}

// The words for a listing that waits.
const (
	goOn          = "more"
	stopListing   = "stop"
	cancelContext = "cancel"
)

// A Connection is the pipes of a running driver. It takes one call at a time.
type Connection struct {
	requests *json.Encoder
	replies  *json.Decoder
	lost     func()
}

// Connect talks to a driver. It calls lost if the driver ends or cannot be understood,
// before the call that has found this out returns its error.
func Connect(stdin io.Writer, stdout io.Reader, lost func()) *Connection {
	return &Connection{json.NewEncoder(stdin), json.NewDecoder(stdout), lost}
}

// exchange sends a request or a word, and returns the next reply.
func exchange[Message request | string](c *Connection, message Message) (r reply, err error) {
	err = c.requests.Encode(message)
	if err == nil {
		err = c.replies.Decode(&r)
	}
	if err != nil {
		c.lost()
	}
	return r, err
}
