"""From the reader's CSV file to points. `reading.py` joins the steps, and `form.py` shows them."""
