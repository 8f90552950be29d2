//go:build unix

package main

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"net"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
)

// natsServer starts a NATS server on loopback that is not serve's own.
func natsServer(t *testing.T, options server.Options) *server.Server {
	t.Helper()
	options.Host, options.NoSigs, options.NoLog = "127.0.0.1", true, true
	options.Port = cmp.Or(options.Port, server.RANDOM_PORT)
	s, err := server.NewServer(&options)
	must(t, err)
	s.Start()
	t.Cleanup(func() {
		s.Shutdown()
		s.WaitForShutdown()
	})
	await(t, "the NATS server", func() bool { return s.Addr() != nil })
	return s
}

func jetStreamURL(t *testing.T) string {
	t.Helper()
	return natsServer(t, server.Options{JetStream: true, StoreDir: t.TempDir()}).ClientURL()
}

func TestCountsShareAServer(t *testing.T) {
	t.Parallel()
	url := jetStreamURL(t)
	first := newTrial(t, quickSize, "--nats", url).serve()
	second := newTrial(t, quickSize-1, "--nats", url)
	second.startServe().exits(2).says("unfinished count of n = 12")

	named := newTrial(t, quickSize-2, "--nats", url, "--name", "other").serve()
	named.ends(named.work("--name", "other"))

	first.ends(first.work())
	if s := first.status(); !s.Finished || s.Total != "14200" || s.Done != s.Batches {
		t.Errorf("the status at the end is %+v", s)
	}
	first.work().exits(0).says("counted 0 batches")
	second.serve().ends(second.work())
}

func TestWorkGoesOnWhileServeIsAway(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, quickSize, "--nats", jetStreamURL(t), "--lease", shortLease).serve()
	client := trial.client()
	job := client.firstJob()
	trial.server.signal(syscall.SIGTERM).exits(130)

	// With no serve to discard this, the worker must keep its own result, and renew its lease.
	client.publish(resultOf(job), "junk")
	replies, err := client.js.Conn().SubscribeSync("$JS.ACK.>")
	must(t, err)
	must(t, client.js.Conn().Flush())
	worker := trial.work("--threads", "2")
	for renewals := 0; renewals < 5; {
		reply, err := replies.NextMsg(hang)
		must(t, err)
		if string(reply.Data) == "+WPI" {
			renewals++
		}
	}
	trial.serve().ends(worker)
	trial.server.says("discarding the malformed result")
}

func TestNATSRestartsUnderServe(t *testing.T) {
	t.Parallel()
	options := server.Options{JetStream: true, StoreDir: t.TempDir(), Username: "ada", Password: token}
	login := []string{"QUEENS_USER=ada", "QUEENS_PASSWORD=" + token}
	s := natsServer(t, options)
	options.Port = s.Addr().(*net.TCPAddr).Port
	trial := newTrial(t, slowSize, append(login, "--nats", s.ClientURL(), "--lease", shortLease)...).serve()
	worker := trial.work(login...)
	trial.awaitRecords(1)
	s.Shutdown()
	s.WaitForShutdown()
	natsServer(t, options)
	trial.ends(worker)
}

// freeAddress returns a port on loopback that was free a moment ago.
func freeAddress(t *testing.T) *net.TCPAddr {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	must(t, listener.Close())
	return listener.Addr().(*net.TCPAddr)
}

func TestReplicasOutliveAServer(t *testing.T) {
	if testing.Short() {
		t.Skip("elections take seconds")
	}
	t.Parallel()
	peers := []*net.TCPAddr{freeAddress(t), freeAddress(t), freeAddress(t)}
	var servers []*server.Server
	for i, peer := range peers {
		servers = append(servers, natsServer(t, server.Options{
			ServerName: fmt.Sprint("server", i), JetStream: true, StoreDir: t.TempDir(),
			Cluster: server.ClusterOpts{Name: "trio", Host: "127.0.0.1", Port: peer.Port},
			Routes:  server.RoutesFromStr(fmt.Sprintf("nats://%v,nats://%v", peers[(i+1)%3], peers[(i+2)%3])),
		}))
	}
	// There is no leader yet, which serve must wait out.
	urls := servers[0].ClientURL() + "," + servers[1].ClientURL() + "," + servers[2].ClientURL()
	trial := newTrial(t, slowSize, "--nats", urls, "--replicas", "3", "--lease", "1s").serve()
	client := trial.client()
	job := client.firstJob()
	trial.server.kill()
	trial.flags = []string{"--nats", urls}
	trial.serve()
	for _, name := range []string{"queens-jobs", "queens-results", "KV_queens-state", "KV_queens-workers"} {
		stream, err := client.js.Stream(t.Context(), name)
		must(t, err)
		if stream.CachedInfo().Config.Replicas != 3 {
			t.Errorf("a restart without --replicas left %s with %d", name, stream.CachedInfo().Config.Replicas)
		}
	}
	client.publish(resultOf(job), trial.result(job, 0))
	worker := trial.work()
	worker.says("had a result already, and it agrees")
	leads := func(s *server.Server) bool { return s.JetStreamIsStreamLeader("$G", "queens-results") }
	leader := slices.IndexFunc(servers, leads)
	servers[max(leader, 0)].Shutdown()
	trial.ends(worker)
}

func TestServerWithoutJetStream(t *testing.T) {
	t.Parallel()
	url := natsServer(t, server.Options{}).ClientURL()
	newTrial(t, quickSize, "--nats", url).startServe().exits(1).says("JetStream")
}

func TestUnknownPlanOrFormat(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, quickSize, "--nats", jetStreamURL(t)).serve()
	trial.server.kill()
	state, err := trial.client().js.KeyValue(t.Context(), "queens-state")
	must(t, err)
	entry, err := state.Get(t.Context(), "count")
	must(t, err)
	const header = "count n 12 placed none blocked none plan spiral-9 batches 4 costs 00000000"
	sealed := fmt.Sprintf("%s %08x", header, crc32.ChecksumIEEE([]byte(header)))
	for words, manifest := range map[string]string{
		`plan "spiral-9" is unknown`: strings.Replace(string(entry.Value()), trial.count().Header(), sealed, 1),
		"format version 2, unknown":  `{"format": 2, "header": {}}`,
		"is damaged":                 "junk",
	} {
		revision, err := state.PutString(t.Context(), "count", manifest)
		must(t, err)
		trial.work().exits(2).says(words)
		trial.startServe().exits(2)
		if entry, err := state.Get(t.Context(), "count"); err != nil || entry.Revision() != revision {
			t.Errorf("%s: the count's description changed: %v", words, err)
		}
	}
}
