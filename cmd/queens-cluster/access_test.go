//go:build unix

package main

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"io/fs"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const token = "open-sesame"

func tempFile(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, data, 0o600))
	return path
}

func TestToken(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, quickSize, "--token-file", tempFile(t, []byte("\ufeff"+token+"\r\n"))).serve()
	processes := []*process{
		trial.work(),
		trial.work("QUEENS_TOKEN=wrong-sesame"),
		trial.work("QUEENS_TOKEN="+token, "--token-file", tempFile(t, []byte("wrong-sesame"))),
		start(t, "status", "--nats", trial.url, "QUEENS_TOKEN=wrong-sesame"),
	}
	for _, p := range processes {
		p.exits(1).says("refused the token")
	}
	if trial.records() > 0 {
		t.Error("a refused worker counted")
	}
	worker := trial.work("QUEENS_TOKEN=" + token)
	trial.ends(worker)

	trial.showsNowhere("sesame", append(processes, worker)...)
}

// showsNowhere requires that a secret is in no message and in no file of the data folder.
func (t *trial) showsNowhere(secret string, processes ...*process) {
	t.Helper()
	for _, p := range append(processes, t.server) {
		if strings.Contains(p.stderr.String(), secret) {
			t.Errorf("%v showed a token", p.cmd.Args)
		}
	}
	must(t, filepath.WalkDir(t.dir, func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); strings.Contains(string(data), secret) {
			t.Errorf("%s holds a token", path)
		}
		return err
	}))
}

// Another user is played by another home folder, and the file's mode shows that a real one could not read it.
func TestByDefaultOtherUsersAreKeptOut(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, quickSize).serve()
	secret, file := trial.localToken(), trial.tokenFiles()[0]
	for _, path := range []string{file, filepath.Dir(file)} {
		info, err := os.Stat(path)
		must(t, err)
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
	}
	otherUser := "HOME=" + t.TempDir()
	trial.work(otherUser).exits(1).says("refused the token.*--token-file")
	start(t, "status", "--nats", trial.url, otherUser).exits(1).says("refused the token")
	if trial.records() > 0 {
		t.Error("a refused worker counted")
	}

	// A second serve on the port must leave the token alone.
	second := newTrial(t, quickSize)
	second.url = trial.url
	second.startServe().exits(1)
	start(t, "status", "--nats", strings.Replace(trial.url, "127.0.0.1", "localhost", 1)).exits(0)

	worker := trial.work()
	trial.ends(worker)
	trial.showsNowhere(secret, worker)
	if trial.localToken() == secret {
		t.Error("the token is left behind")
	}
}

func TestEachRunHasAFreshToken(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, quickSize, "--lease", shortLease).serve()
	old := trial.localToken()
	trial.client().hold()
	worker := trial.work()
	trial.awaitRecords(1)
	trial.server.kill()
	if trial.serve().localToken() == old {
		t.Error("the token is the same")
	}
	trial.ends(worker) // which has read the new one
}

func TestServeWithNoPlaceForItsToken(t *testing.T) {
	t.Parallel()
	noHome := "HOME=" + tempFile(t, nil)
	newTrial(t, quickSize, noHome).startServe().exits(1).says("cannot be stored.*--token-file")
	trial := newTrial(t, quickSize, noHome, "QUEENS_TOKEN="+token).serve()
	trial.ends(trial.work(noHome, "QUEENS_TOKEN="+token))
}

func TestTokenChangesUnderAWorker(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, quickSize).serve()
	trial.client().hold()
	worker := trial.work()
	trial.awaitRecords(1)
	trial.server.kill()
	trial.flags = []string{"QUEENS_TOKEN=" + token}
	trial.serve()
	worker.exits(1).says("(?i)authorization")
}

// selfSigned returns the files of a certificate for loopback, and of its key.
func selfSigned(t *testing.T) (cert, key string) {
	t.Helper()
	public, private, err := ed25519.GenerateKey(rand.Reader)
	must(t, err)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1),
		NotAfter:     time.Now().Add(time.Hour),
		IPAddresses:  []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	certBytes, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	keyBytes, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	return tempFile(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certBytes})),
		tempFile(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyBytes}))
}

func TestTLS(t *testing.T) {
	t.Parallel()
	cert, key := selfSigned(t)
	otherCert, _ := selfSigned(t)
	secret := "QUEENS_TOKEN=" + token
	trial := newTrial(t, quickSize, "--tls-cert", cert, "--tls-key", key, secret).serve()
	if !strings.HasPrefix(trial.url, "tls://") {
		t.Errorf("the URL is %s", trial.url)
	}
	trial.work(secret, "--tls-ca", otherCert).exits(1).says("certificate")
	trial.work(secret, "--nats", strings.Replace(trial.url, "tls:", "nats:", 1)).exits(1).says("see --tls-ca")
	trial.ends(trial.work(secret, "--tls-ca", cert))

	// A worker that asks for TLS never falls back.
	plain := newTrial(t, quickSize).serve()
	plain.work("--tls-ca", cert).exits(1).says("secure connection not available")
}
