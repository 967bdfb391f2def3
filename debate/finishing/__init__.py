"""From a reviewed spec to one that engineers can build from: the test drive, the clean copy and Finish it for me."""
