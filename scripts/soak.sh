# ./dev soak [DIVISOR]: the tests on random levels, on far more of them than CI has time for.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/common.sh"
cd "$root"

divisor=${1:-1}
[[ $divisor =~ ^[1-9][0-9]{0,2}$ ]] || { say "the divisor must be from 1 to 999" && exit 2; }

# The levels, the suite and the test. The longest come first, so that the cores finish together.
runs=(
  "1000000 route Pruning.SharedPricesLoseNoPlay"
  "1000000 check Pruning.EveryRuleFiresAndAgreesWithTheGeneralEngine"
  "1000000 route Pruning.BranchAndCutLosesNoTour"
  "1000000 route Pruning.SubtreesLoseNoPlay"
  "1000000 route Pruning.PricedBreaksLoseNoRoute"
  "600000 mechanics Twin.AgreesOnEveryMixture"
  "200000 mechanics Twin.AgreesOnAGamesOwnRules"
  "100000 mechanics Twin.AgreesOnExpectations"
  "400000 mechanics MoveGraph.AgreesWithTheGeneralEngineOnLargerMixtures"
  "1000000 route Pruning.AWindowHoldsEveryShortRoute"
  "400000 route RouteAgreesWithBruteForce.OnLevelsThatMixEveryRole"
  "400000 check BruteForce.AgreesOnReachCheckAndCanWin"
  "200000 mechanics Sokoban.AgreesWithTheGeneralEngine"
  "50000 repair RepairBruteForce.AMechanicThatStandsAlone"
  "30000 mechanics Puzzles.ChangeNoAnswer"
  "200000 mechanics Twin.AgreesOnCostsDiagonalsAndJumps"
  "30000 movement Subgoals.MatchesDijkstraColdAndWarm"
  "50000 route DistancesAgreeWithBruteForce.FromEveryCell"
  "300000 movement Weighted.RoutesMatchASearchOverWholeStates"
  "200000 movement Weighted.AgreesWithTheGeneralEngine"
  "400000 judge TablesEngine.AgreesOnFlagsAndJumps"
  "10000 judge Judge/PlainSolution.*"
  "150 judge Generator.MakesOnlyValidCasesOfTheSizeAsked"
  "30 judge Generator.ExposesEveryModelledFlawInItsFirstCases"
  "10 stress Stress/SmallMistake.*"
  "150 stress Stress.PassesARightProgramForEveryProblem"
  "300000 judge TablesEngine.AgreesOnSlides"
  "200000 judge LandmarksEngine.AgreesOnSeveralWalkers"
  "100000 mechanics Twin.AgreesOnFieldsOfIce"
  "1000000 core TwoWaySearch.AgreesWithALayeredSearch"
  "5000 core Threads.ASecondOneChangesNoRoute"
  "500000 core Kernels/OnEachTarget.RoutesWithBreaksAgreeWithATextbookSearch/portable"
  "500000 core Kernels/OnEachTarget.TheKeyFloodAgreesWithATextbookFlood/portable"
)

# run_one LEVELS SUITE TEST
run_one() {
  local levels=$(($1 / divisor)) output
  if output=$(KEYWAY_TEST_CASES=$levels "build/soak/tests/$2_tests" --gtest_filter="$3" 2>&1) &&
    [[ $output == *"[  PASSED  ] "[1-9]* ]]; then
    printf '%8d levels, %4d s  %s\n' "$levels" "$SECONDS" "$3"
    sed -n 's/.* fired .*/                         &/p' <<<"$output"
  else
    printf '%s\nFAILED: %s\n' "$output" "$3"
    return 1
  fi
}

need "${program_packages[@]}" "${test_packages[@]}"
build soak {check,core,judge,mechanics,movement,repair,route,stress}_tests
export divisor
export -f run_one
printf '%s\n' "${runs[@]}" | xargs -L 1 -P "$jobs" bash -c 'run_one "$@"' - || exit 1
seeds=$(((2 + divisor) / divisor))
python3 -B tests/stress/unknown_problems.py build/soak/keyway "$seeds" 300
python3 -B tests/stress/named_mistakes.py build/soak/keyway "$seeds"
total=0
for run in "${runs[@]}"; do total=$((total + ${run%% *} / divisor)); done
say "none of $total levels is wrong"
