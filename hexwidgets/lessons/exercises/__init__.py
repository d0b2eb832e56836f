"""Questions, how they are marked, and the workbook that keeps a student's results."""
