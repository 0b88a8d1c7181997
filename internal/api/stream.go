package api

// Stream is a list whose items are made as they are read, so that a long one takes no memory.
// It hands them to visit in order, and stops at the first error, be it its own or visit's.
type Stream[T any] func(visit func(T) error) error

// streamOf converts each of some items when its turn comes.
func streamOf[From, To any](items []From, convert func(From) To) Stream[To] {
	return func(visit func(To) error) error {
		for _, item := range items {
			if err := visit(convert(item)); err != nil {
				return err
			}
		}
		return nil
	}
}

// listOf converts each of some items at once. The list is never nil, so its JSON is never null.
func listOf[From, To any](items []From, convert func(From) To) []To {
	list := make([]To, len(items))
	for i, item := range items {
		list[i] = convert(item)
	}
	return list
}

// firstOf gives the first few of some items, or all if there are no more.
func firstOf[T any](items []T, most int) []T { return items[:min(len(items), most)] }

// MarshalJSON gathers the whole list. An Encoder writes the items one by one instead.
func (s Stream[T]) MarshalJSON() ([]byte, error) {
	items := []T{}
	err := s(func(item T) error {
		items = append(items, item)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return marshal(items)
}

// streamer is a response with streams among its fields.
type streamer interface {
	// detachStreams gives a copy of the response whose streams are empty, and what they held, in the fields' order.
	detachStreams() (rest any, streams []detachedStream)
}

// detachedStream is the items of a response's field.
type detachedStream struct {
	field string // as JSON names it
	items Stream[any]
}

// detach empties a field's stream, and appends what it held to streams. A field that is absent stays so.
func detach[T any](streams []detachedStream, field string, stream *Stream[T]) []detachedStream {
	held := *stream
	if held == nil {
		return streams
	}
	*stream = func(func(T) error) error { return nil }
	items := func(visit func(any) error) error {
		return held(func(item T) error { return visit(item) })
	}
	return append(streams, detachedStream{field, items})
}
