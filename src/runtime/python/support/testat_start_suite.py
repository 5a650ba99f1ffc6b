"""The script in which a suite's process starts. It is apart from its module so that a fork finds that loaded."""

import testat_suites

testat_suites.main()
