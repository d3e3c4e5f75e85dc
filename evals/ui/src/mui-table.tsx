import {
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Table,
  TableBody,
  TableCell,
  TableHead,
  TablePagination,
  TableRow,
  TableSortLabel,
  TextField,
} from "@mui/material";
import { useState } from "react";
import { invoices } from "./shared/data";
import { render } from "./shared/page";
import { record, request } from "./shared/state";

const pageSize = 10;

function Invoices() {
  const [rows, setRows] = useState(invoices);
  const [filter, setFilter] = useState("");
  const [page, setPage] = useState(0);
  const [sorted, setSorted] = useState(false);
  const [chosen, setChosen] = useState<string[]>([]);
  const [doomed, setDoomed] = useState("");
  const shown = rows.filter((row) => row.country.includes(filter)).toSorted((a, b) => (sorted ? b.total - a.total : 0));

  async function remove() {
    await request();
    setRows(rows.filter((row) => row.id !== doomed));
    setDoomed("");
    record(`Deleted ${doomed}`, { deleted: doomed });
  }

  return (
    <>
      <TextField
        label="Filter by country"
        size="small"
        value={filter}
        onChange={(event) => setFilter(event.target.value)}
      />
      <Button
        disabled={!chosen.length}
        onClick={() => record(`Exported ${chosen.length} invoices`, { exported: chosen.join() })}
      >
        Export
      </Button>
      <Table size="small" aria-label="Invoices">
        <TableHead>
          <TableRow>
            <TableCell>Export</TableCell>
            <TableCell>Invoice</TableCell>
            <TableCell>Country</TableCell>
            <TableCell>
              <TableSortLabel active={sorted} direction="desc" onClick={() => setSorted(!sorted)}>
                Total
              </TableSortLabel>
            </TableCell>
            <TableCell>Actions</TableCell>
          </TableRow>
        </TableHead>
        <TableBody>
          {shown.slice(page * pageSize, (page + 1) * pageSize).map(({ id, country, total }) => (
            <TableRow key={id} hover>
              <TableCell>
                <Checkbox
                  slotProps={{ input: { "aria-label": `Select ${id}` } }}
                  checked={chosen.includes(id)}
                  onChange={(_, on) => setChosen(on ? [...chosen, id] : chosen.filter((other) => other !== id))}
                />
              </TableCell>
              <TableCell>{id}</TableCell>
              <TableCell>{country}</TableCell>
              <TableCell>{total}</TableCell>
              <TableCell>
                <Button onClick={() => setDoomed(id)}>Delete</Button>
              </TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
      <TablePagination
        component="div"
        count={shown.length}
        page={page}
        rowsPerPage={pageSize}
        rowsPerPageOptions={[]}
        onPageChange={(_, next) => setPage(next)}
      />
      <Dialog open={doomed !== ""} onClose={() => setDoomed("")}>
        <DialogTitle>Delete {doomed}?</DialogTitle>
        <DialogContent>This cannot be undone.</DialogContent>
        <DialogActions>
          <Button onClick={() => setDoomed("")}>Cancel</Button>
          <Button onClick={() => void remove()}>Delete for good</Button>
        </DialogActions>
      </Dialog>
    </>
  );
}

render("Invoices", <Invoices />);
