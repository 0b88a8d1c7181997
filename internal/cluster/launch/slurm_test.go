package launch

import (
	"slices"
	"strings"
	"testing"
)

func TestOptionsThatOnlyBeginLikeReservedOnesPass(t *testing.T) {
	options := []string{"--exclusive", "--nodelist=a", "--ntasks-per-core=1", "--cluster-constraint=b", "--qos=c"}
	if err := checkSlurmOptions(options); err != nil {
		t.Error(err)
	}
}

func TestJobsAreCancelledInTheClusterThatTookThem(t *testing.T) {
	t.Setenv("SBATCH_CLUSTERS", "other")
	if !slices.Contains(slurmCommand(t.Context(), "scancel").Environ(), "SLURM_CLUSTERS=other") {
		t.Error("scancel is not told of the cluster")
	}
}

func TestTheReasonOfAWaitIsGiven(t *testing.T) {
	for reason, mayBeEndless := range map[string]bool{
		"Priority":                      false,
		"QOSMaxJobsPerUserLimit":        false,
		"ReqNodeNotAvail, Reserved":     false,
		"PartitionConfig":               true,
		"PartitionTimeLimit":            true,
		"QOSMaxWallDurationPerJobLimit": true,
	} {
		jobs := &batchJobs{tasks: map[string]string{"7_0": "1-0", "7_1": "1-1"}}
		ended := jobs.readListing("7_0 CANCELLED None\n7_1 PENDING " + reason + "\n")
		delay := jobs.Delay()
		if len(ended) != 1 || ended["1-0"] != "Slurm job 7_0 is CANCELLED" {
			t.Errorf("these have ended: %v", ended)
		}
		if !strings.Contains(delay, reason) || strings.Contains(delay, "may never") != mayBeEndless {
			t.Errorf("%s is told as %q", reason, delay)
		}
	}
}
