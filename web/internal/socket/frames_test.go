package socket

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/coder/websocket"
)

// The library's reader is the judge of our frames. The client reads nothing until
// the kernel has refused part of a write, so the rest of that one must come later.
func TestMessagesArriveWholeAndInOrderHoweverTheyWereWritten(t *testing.T) {
	t.Parallel()
	writers := make(chan *frameWriter, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := &hijacker{ResponseWriter: w, timeout: time.Minute}
		if _, err := websocket.Accept(h, r, nil); err == nil {
			writers <- h.frames
		}
	}))
	defer server.Close()
	client, _, err := websocket.Dial(t.Context(), server.URL, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer client.CloseNow()
	client.SetReadLimit(-1)
	fw := <-writers
	defer fw.cutOff()

	var want [][]byte
	batch := func() (messages [][]byte) {
		for _, size := range []int{0, 1, 125, 126, 1<<16 - 1, 1 << 16} {
			messages = append(messages, bytes.Repeat([]byte{'a' + byte((len(want)+size)%26)}, size))
		}
		want = append(want, messages...)
		return messages
	}
	for sent := true; sent; {
		var taken bool
		taken, sent = fw.trySend(batch())
		if !taken || len(want) > 100_000 {
			t.Fatalf("taken: %v, after %d messages", taken, len(want))
		}
	}
	last := batch()
	done := make(chan error, 1)
	go func() {
		_, _ = fw.Write([]byte{0x89, 0}) // a ping, which must not land inside a message
		done <- fw.send(last)
	}()
	for i, message := range want {
		if _, got, err := client.Read(t.Context()); err != nil || !bytes.Equal(got, message) {
			t.Fatalf("message %d: got %d bytes, want %d: %v", i, len(got), len(message), err)
		}
	}
	if err := <-done; err != nil {
		t.Fatal(err)
	}

	_, _ = fw.Write([]byte{closeFrame, 0})
	if taken, _ := fw.trySend(last); taken || fw.send(last) == nil {
		t.Fatal("a message was written after the close frame")
	}
}

// The library breaks a connection on which a control frame takes long, so none may wait for the client.
func TestControlFramesNeitherWaitNorPileUp(t *testing.T) {
	t.Parallel()
	server, client := net.Pipe() // It has no buffer, so every write waits for the reader.
	fw := newFrameWriter(server, time.Minute)
	const pong = 0x8a
	for i := range byte(100) {
		_, _ = fw.Write([]byte{pong, 1, i})
	}
	_, _ = fw.Write([]byte{closeFrame, 0})
	go fw.linger()

	// The goroutine that sends them may have taken the frames of one earlier moment.
	got, _ := io.ReadAll(client)
	if !bytes.HasSuffix(got, []byte{pong, 1, 99, closeFrame, 0}) || len(got) > 8 {
		t.Errorf("got the frames % x", got)
	}
}
