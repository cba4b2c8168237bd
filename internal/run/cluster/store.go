package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// ackWait is how long the server lets a worker be silent before it gives the job
	// to another. It does not bound a job: a worker reports progress four times as
	// often, and each report starts the wait again.
	ackWait = 10 * time.Second

	// Some accounts insist on a stream's size, which the server then reserves.
	queueBytes  = 16 << 20
	bucketBytes = 256 << 20
	// An object goes in chunks, so no model or transcript meets the server's
	// max_payload. Every other message is a few hundred bytes.
	chunkBytes     = 128 << 10
	maxObjectBytes = 128 << 20

	modelPrefix, openingsPrefix, gamesPrefix = "model-", "openings-", "games-"
)

// A store is a run's work queue and object store. Nothing in them is the only copy of
// anything that cannot be made again, so they are kept in memory where that is allowed.
type store struct {
	link    *link
	run     runName
	session string // which names the consumer, so that no job reaches a worker of an earlier one

	objects jetstream.ObjectStore
	// Only a coordinator has these: the queue, and the stream under the objects.
	queue, chunks jetstream.Stream
}

func (s *store) chunkStream() string { return "OBJ_" + s.run.bucket() }

// create replaces whatever an earlier session left.
func (s *store) create(ctx context.Context) (err error) {
	if err := s.remove(ctx); err != nil {
		return err
	}
	if err := s.ensure(ctx); err != nil {
		return err
	}
	// These are handles by name, which outlast a stream that is lost and made again.
	if s.objects, err = s.link.js.ObjectStore(ctx, s.run.bucket()); err != nil {
		return err
	}
	if s.chunks, err = s.link.js.Stream(ctx, s.chunkStream()); err != nil {
		return err
	}
	s.queue, err = s.link.js.Stream(ctx, s.run.queue())
	return err
}

// ensure makes whatever is missing.
func (s *store) ensure(ctx context.Context) error {
	js := s.link.js
	err := s.ensureStream(ctx, s.run.queue(), func(storage jetstream.StorageType, replicas int) error {
		// Jobs carry no message ID, so the duplicate window plays no part. It would
		// swallow the second copy of an overdue job, and could not stop a job from
		// being played twice after a redelivery. The ledger takes each game once.
		_, err := js.CreateStream(ctx, jetstream.StreamConfig{
			Name: s.run.queue(), Subjects: []string{s.run.subject("job.>")}, Retention: jetstream.WorkQueuePolicy,
			Storage: storage, Replicas: replicas, MaxBytes: queueBytes, Discard: jetstream.DiscardNew,
		})
		return err
	})
	if err != nil {
		return err
	}
	err = s.ensureStream(ctx, s.chunkStream(), func(storage jetstream.StorageType, replicas int) error {
		_, err := js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: s.run.bucket(), Storage: storage, Replicas: replicas, MaxBytes: bucketBytes})
		return err
	})
	if err != nil {
		return err
	}
	if _, err = js.Consumer(ctx, s.run.queue(), s.session); errors.Is(err, jetstream.ErrConsumerNotFound) {
		_, err = js.CreateConsumer(ctx, s.run.queue(), jetstream.ConsumerConfig{
			Durable: s.session, AckPolicy: jetstream.AckExplicitPolicy, AckWait: ackWait,
			// A job that met a delivery limit would stay in the queue, and never be
			// played. One that fails wherever it goes stops the run.
			MaxDeliver: -1,
			// The defaults, of 1,000 jobs in hand and 512 waiting pulls, would cap the threads.
			MaxAckPending: -1, MaxWaiting: 1 << 16,
		})
	}
	return err
}

// ensureStream settles for less than three replicas in memory where it must.
func (s *store) ensureStream(ctx context.Context, name string, create func(jetstream.StorageType, int) error) error {
	_, err := s.link.js.Stream(ctx, name)
	if !errors.Is(err, jetstream.ErrStreamNotFound) {
		return err
	}
	for _, replicas := range []int{3, 1} {
		for _, storage := range []jetstream.StorageType{jetstream.MemoryStorage, jetstream.FileStorage} {
			if err = create(storage, replicas); !lacksRoom(err) {
				return err
			}
		}
	}
	return err
}

// lacksRoom tells a server that cannot hold such a stream from one that is not ready.
func lacksRoom(err error) bool {
	const noPeers, noResources, noMemory, noStorage, notClustered, noTier = 10005, 10023, 10028, 10047, 10074, 10120
	api, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains([]jetstream.ErrorCode{noPeers, noResources, noMemory, noStorage, notClustered, noTier}, api.ErrorCode)
}

func (s *store) remove(ctx context.Context) error {
	for _, name := range []string{s.run.queue(), s.chunkStream()} {
		if err := s.link.js.DeleteStream(ctx, name); err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
			return err
		}
	}
	return nil
}

// empty drops a round's model and spare jobs, uploads that nobody claimed, and the
// marker that deleting an object leaves.
func (s *store) empty(ctx context.Context) error {
	return errors.Join(s.queue.Purge(ctx), s.chunks.Purge(ctx))
}

// jobSubject is each job's own, so that its copies can be found and withdrawn.
func (s *store) jobSubject(round int, games span) string {
	return s.run.subject(fmt.Sprintf("job.%d.%d", round, games.First))
}

func (s *store) put(ctx context.Context, name string, content []byte) error {
	options := &jetstream.ObjectMetaOptions{ChunkSize: uint32(min(chunkBytes, s.link.MaxPayload()))}
	_, err := s.objects.Put(ctx, jetstream.ObjectMeta{Name: name, Opts: options}, bytes.NewReader(content))
	return err
}

func (s *store) get(ctx context.Context, name string) ([]byte, error) {
	object, err := s.objects.Get(ctx, name)
	if err != nil {
		return nil, err
	}
	// A read heeds only the deadline of ctx, and holds up Close: so neither is waited for.
	defer func() { go object.Close() }()
	info, err := object.Info()
	if err != nil {
		return nil, err
	}
	if info.Size > maxObjectBytes {
		return nil, fmt.Errorf("%s has %d bytes, and the limit is %d", name, info.Size, maxObjectBytes)
	}
	content, read := make([]byte, info.Size), make(chan error, 1)
	go func() {
		_, err := io.ReadFull(object, content) // whoever asked for it knows its checksum
		read <- err
	}()
	select {
	case err := <-read:
		return content, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
