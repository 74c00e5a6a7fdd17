package feed

// CatchingUp reports whether the Reader is behind its feed's window, so that its next
// events come from Postgres. It must not be called while Next runs.
func (r *Reader) CatchingUp() bool {
	return r.feed == nil || r.at.Seq < r.backlog.head() || r.at.Seq < r.feed.window.Load().after.Seq
}
