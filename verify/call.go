package verify

import (
	"context"
	"slices"
	"time"
)

// A call is one request to a solver, and what the caller does with the answer. It is plain
// data, so that it can be made again, made simpler, put to another problem and written as Go.
type call struct {
	about *trial
	lists bool // it calls Solutions, not Count
	with  settings

	ending ending
	at     int // the board or the look at which it ends, from 1

	overwrites bool // the caller writes over the count, or over each board
	twice      bool // the caller ranges over the listing a second time
	inPlace    bool // the problem is written over that of the call before

	law    string // the property that derived the problem from another, if one did
	reason string // what that property says of the answer

	// In a sequence, the problem is one of a family, so that another family can take its place.
	family   *family
	relative relative
}

// An ending is the way in which the caller cuts a call short.
type ending int

const (
	complete         ending = iota
	stopped                 // the caller breaks out of the listing
	cancelledAtBoard        // the context is cancelled while the caller has a board
	cancelledAtLook         // the context is cancelled as the solver looks at it
	expiredAtLook           // likewise, by its deadline
	cancelledBefore         // the context has ended before the call
	expiredBefore           // likewise, by its deadline
)

// The properties that a call is named for, besides those of its [settings].
const (
	boardsProperty    = "boards"
	countProperty     = "count"
	earlyStopProperty = "early stop"
	sequenceProperty  = "sequence"
)

func counting(about *trial) call { return call{about: about, with: oneThread} }

func listing(about *trial) call { return call{about: about, lists: true, with: oneThread} }

func (c call) under(with settings) call {
	c.with = with
	return c
}

func (c call) ended(how ending, at int) call {
	c.ending, c.at = how, at
	return c
}

func (c call) overwriting() call {
	c.overwrites = true
	return c
}

// plain returns the same request, with nothing unusual about it.
func (c call) plain() call {
	return call{about: c.about, lists: c.lists, with: oneThread, family: c.family, relative: c.relative}
}

// noteRight records that the solver has given the whole answer to the call.
func (c call) noteRight() {
	if !c.wasRight() {
		c.about.answered = append(c.about.answered, request{c.lists, c.with})
	}
}

// wasRight reports whether the solver has given the whole answer to the same request before.
func (c call) wasRight() bool { return slices.Contains(c.about.answered, request{c.lists, c.with}) }

func (c call) isCancelled() bool { return c.ending != complete && c.ending != stopped }

func (c call) endsAtLook() bool { return c.ending == cancelledAtLook || c.ending == expiredAtLook }

// property names what a wrong answer to the call breaks. That is the most unusual thing
// about the call, so a call is made as plain as it can be before it is reported.
func (c call) property() string {
	switch {
	case c.law != "":
		return c.law
	case c.ending != complete:
		return earlyStopProperty
	case c.with != oneThread:
		return c.with.property()
	case c.lists:
		return boardsProperty
	}
	return countProperty
}

// simpler returns the calls that lack one of the unusual things about c.
func (c call) simpler() (calls []call) {
	add := func(change func(*call)) {
		next := c
		change(&next)
		if next != c {
			calls = append(calls, next)
		}
	}
	add(func(c *call) { c.ending, c.at = complete, 0 })
	add(func(c *call) { c.overwrites = false })
	add(func(c *call) { c.twice = false })
	add(func(c *call) { c.inPlace = false })
	for _, with := range c.with.simpler() {
		add(func(c *call) { c.with = with })
	}
	add(func(c *call) { c.at = min(c.at, 1) })
	return calls
}

// context returns the context that the solver gets for the call, and the function that cancels it.
func (c call) context(run context.Context) (context.Context, context.CancelFunc) {
	if !c.isCancelled() {
		return run, func() {}
	}
	ctx := context.WithValue(run, runContextKey{}, run)
	if c.ending == expiredBefore {
		return context.WithDeadline(ctx, time.Time{})
	}
	if c.endsAtLook() {
		return endAtLook(ctx, int64(c.at), c.contextError())
	}
	ctx, cancel := context.WithCancel(ctx)
	if c.ending == cancelledBefore {
		cancel()
	}
	return ctx, cancel
}

// contextError returns the error of the context of a call that is cancelled.
func (c call) contextError() error {
	if c.ending == expiredBefore || c.ending == expiredAtLook {
		return context.DeadlineExceeded
	}
	return context.Canceled
}

// variations returns every way to ask about a problem that differs from the plain way in one
// thing, and the few pairs of things that go wrong together.
func variations(about *trial) (calls []call) {
	threads := settings{threads: 3}
	for _, plain := range []call{listing(about), counting(about)} {
		for _, with := range variedSettings {
			calls = append(calls, plain.under(with))
		}
		calls = append(calls,
			plain.overwriting(),
			plain.ended(cancelledBefore, 0),
			plain.ended(expiredBefore, 0),
			plain.ended(cancelledAtLook, 2),
			plain.ended(expiredAtLook, 2),
			plain.ended(cancelledAtLook, 3).under(threads),
		)
	}
	list := listing(about)
	twice := list
	twice.twice = true
	return append(calls,
		twice,
		list.ended(stopped, 1),
		list.ended(stopped, 2),
		list.ended(stopped, max(1, len(about.boards))),
		list.ended(stopped, 1).under(threads),
		list.ended(stopped, 1).under(oneThread.and(reuseBoard)),
		list.ended(cancelledAtBoard, 1),
		list.ended(cancelledAtBoard, 1).under(threads),
		list.overwriting().under(threads),
	)
}
