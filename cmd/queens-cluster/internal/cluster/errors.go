package cluster

import (
	"errors"
	"fmt"

	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
)

// These are the errors that the user can fix by another setting. The command says which.
var (
	ErrNeedsToken    = errors.New("is not a loopback address, so it needs a token")
	ErrNoLocalToken  = errors.New("the token that keeps other users out cannot be stored")
	ErrNotAdmitted   = errors.New("refused the token or password")
	ErrNoCount       = errors.New("the server holds no count")
	ErrOutOfPatience = errors.New("the worker gives up")
	ErrForeignData   = errors.New("is not from queens-cluster")
	ErrNotClustered  = errors.New("the server is not part of a NATS cluster")
	ErrSetUpRefused  = errors.New("the server refuses the count")
)

// An UnfinishedError reports that the streams hold another count, which is not finished.
type UnfinishedError struct {
	N    int
	Plan string
}

func (e *UnfinishedError) Error() string {
	return fmt.Sprintf("the server holds an unfinished count of n = %d under the plan %s", e.N, e.Plan)
}

// BadInput tells a command that the fault is not in the work.
func (*UnfinishedError) BadInput() {}

// A MiscountError reports that workers have sent two values for one batch.
type MiscountError struct{ *checkpoint.ConflictError }

func (e *MiscountError) Error() string {
	return e.ConflictError.Error() + ", so a worker has miscounted"
}
